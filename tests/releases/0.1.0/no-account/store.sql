BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE athlete (
	id VARCHAR NOT NULL, 
	login VARCHAR, 
	profile_read_on DATE NOT NULL, 
	cycle_requested BOOLEAN NOT NULL, 
	strava_owner VARCHAR, 
	body VARCHAR NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (login)
);
INSERT INTO "athlete" VALUES('local','local','2026-02-16',0,NULL,'{"id":"local","timezone":"Etc/UTC","units":"km","threshold_m_s":null,"heart_zones":[]}');
CREATE TABLE event (
	athlete_id VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	day DATE NOT NULL, 
	last_day DATE NOT NULL, 
	body VARCHAR NOT NULL, 
	PRIMARY KEY (athlete_id, id), 
	FOREIGN KEY(athlete_id) REFERENCES athlete (id) ON DELETE CASCADE
);
INSERT INTO "event" VALUES('local','stridewatch-plan:2026-02-17:1','2026-02-17','2026-02-17','{"id":"stridewatch-plan:2026-02-17:1","category":"WORKOUT","day":"2026-02-17","last_day":"2026-02-17","name":"Easy run 10 km","description":"Adds volume and lets you recover. Slow enough to talk in sentences. About 1 h (an estimate).\n\n- 10km","sport":"Run","distance_m":10000.0,"moving_s":null,"steps":[],"external_id":null,"load":null,"start_time":null,"is_hidden":false}');
INSERT INTO "event" VALUES('local','stridewatch-plan:2026-02-19:1','2026-02-19','2026-02-19','{"id":"stridewatch-plan:2026-02-19:1","category":"WORKOUT","day":"2026-02-19","last_day":"2026-02-19","name":"Easy run 10 km","description":"Adds volume and lets you recover. Slow enough to talk in sentences. About 1 h (an estimate).\n\n- 10km","sport":"Run","distance_m":10000.0,"moving_s":null,"steps":[],"external_id":null,"load":null,"start_time":null,"is_hidden":false}');
INSERT INTO "event" VALUES('local','stridewatch-plan:2026-02-22:1','2026-02-22','2026-02-22','{"id":"stridewatch-plan:2026-02-22:1","category":"WORKOUT","day":"2026-02-22","last_day":"2026-02-22","name":"Easy run 10 km","description":"Adds volume and lets you recover. Slow enough to talk in sentences. About 1 h (an estimate).\n\n- 10km","sport":"Run","distance_m":10000.0,"moving_s":null,"steps":[],"external_id":null,"load":null,"start_time":null,"is_hidden":false}');
INSERT INTO "event" VALUES('local','stridewatch-plan:2026-02-24:1','2026-02-24','2026-02-24','{"id":"stridewatch-plan:2026-02-24:1","category":"WORKOUT","day":"2026-02-24","last_day":"2026-02-24","name":"Easy run 16 km","description":"Adds volume and lets you recover. Slow enough to talk in sentences. About 1h36 (an estimate).\n\n- 16km","sport":"Run","distance_m":16000.0,"moving_s":null,"steps":[],"external_id":null,"load":null,"start_time":null,"is_hidden":false}');
INSERT INTO "event" VALUES('local','stridewatch-plan:2026-02-26:1','2026-02-26','2026-02-26','{"id":"stridewatch-plan:2026-02-26:1","category":"WORKOUT","day":"2026-02-26","last_day":"2026-02-26","name":"Easy run 16 km","description":"Adds volume and lets you recover. Slow enough to talk in sentences. About 1h36 (an estimate).\n\n- 16km","sport":"Run","distance_m":16000.0,"moving_s":null,"steps":[],"external_id":null,"load":null,"start_time":null,"is_hidden":false}');
INSERT INTO "event" VALUES('local','stridewatch-plan:2026-03-01:1','2026-03-01','2026-03-01','{"id":"stridewatch-plan:2026-03-01:1","category":"WORKOUT","day":"2026-03-01","last_day":"2026-03-01","name":"Easy run 16 km","description":"Adds volume and lets you recover. Slow enough to talk in sentences. About 1h36 (an estimate).\n\n- 16km","sport":"Run","distance_m":16000.0,"moving_s":null,"steps":[],"external_id":null,"load":null,"start_time":null,"is_hidden":false}');
INSERT INTO "event" VALUES('local','week-2026-02-16@local.stridewatch','2026-02-16','2026-02-16','{"id":"week-2026-02-16@local.stridewatch","category":"NOTE","day":"2026-02-16","last_day":"2026-02-16","name":"Last week: 30 km, 1 to check","description":"9-15 Feb: 30 km. 3 runs, 2h45, longest 10 km. Level with the week before (30 km); level with your 4-week average (30 km).\n\nThis week: 30 km, longest 10 km. Next week: 48 km, longest 16 km.\n\nWeek of 23 Feb: 48 km is up 60% (see its note).\n\nNext: Look at the week of 23 Feb. Trim it to 33 km or less, easy runs first.\n\nData through Sun 15 Feb.\n\nReply below this line. (stridewatch 2b7913)","sport":null,"distance_m":null,"moving_s":null,"steps":[],"external_id":"stridewatch:week:2026-02-16","load":null,"start_time":null,"is_hidden":false}');
INSERT INTO "event" VALUES('local','plan-2026-02-23@local.stridewatch','2026-02-23','2026-02-23','{"id":"plan-2026-02-23@local.stridewatch","category":"NOTE","day":"2026-02-23","last_day":"2026-02-23","name":"Plan: 48 km is up 60%","description":"The week of 23 Feb has 48 km, 60% above the best of the 3 weeks before (30, 30, 30 km); the limit is 12%.\n\nIn the week of 23 Feb the long run is 16 km, against a best of 10 km before it; the limit is 13 km. This holds only if you ran nothing more on the days that could not be read; see stridewatch status.\n\nAlso: 16 km run is up 60%.\n\nNext: Trim it to 33 km or less, easy runs first. Nothing was changed.\n\nReply below this line. (stridewatch db5bcb)","sport":null,"distance_m":null,"moving_s":null,"steps":[],"external_id":"stridewatch:plan:2026-02-23","load":null,"start_time":null,"is_hidden":false}');
CREATE TABLE journal (
	athlete_id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	unfinished BOOLEAN NOT NULL, 
	body VARCHAR NOT NULL, 
	PRIMARY KEY (athlete_id, number), 
	FOREIGN KEY(athlete_id) REFERENCES athlete (id) ON DELETE CASCADE
);
INSERT INTO "journal" VALUES('local',1,0,'{"kind":"create","key":"week:2026-02-16","steps":[{"state":"proposed","at":"2026-02-16T09:00:00Z","remark":""},{"state":"authorized","at":"2026-02-16T09:00:00Z","remark":"the standing permission to write notes"},{"state":"executed","at":"2026-02-16T09:00:00Z","remark":""},{"state":"verified","at":"2026-02-16T09:00:00Z","remark":""}],"note":{"key":"week:2026-02-16","day":"2026-02-16","title":"Last week: 30 km, 1 to check","body":"9-15 Feb: 30 km. 3 runs, 2h45, longest 10 km. Level with the week before (30 km); level with your 4-week average (30 km).\n\nThis week: 30 km, longest 10 km. Next week: 48 km, longest 16 km.\n\nWeek of 23 Feb: 48 km is up 60% (see its note).\n\nNext: Look at the week of 23 Feb. Trim it to 33 km or less, easy runs first.\n\nData through Sun 15 Feb.","severity":"info","topics":[]},"event_id":"week-2026-02-16@local.stridewatch","replaced_text":null}');
INSERT INTO "journal" VALUES('local',2,0,'{"kind":"create","key":"plan:2026-02-23","steps":[{"state":"proposed","at":"2026-02-16T09:00:00Z","remark":""},{"state":"authorized","at":"2026-02-16T09:00:00Z","remark":"the standing permission to write notes"},{"state":"executed","at":"2026-02-16T09:00:00Z","remark":""},{"state":"verified","at":"2026-02-16T09:00:00Z","remark":""}],"note":{"key":"plan:2026-02-23","day":"2026-02-23","title":"Plan: 48 km is up 60%","body":"The week of 23 Feb has 48 km, 60% above the best of the 3 weeks before (30, 30, 30 km); the limit is 12%.\n\nIn the week of 23 Feb the long run is 16 km, against a best of 10 km before it; the limit is 13 km. This holds only if you ran nothing more on the days that could not be read; see stridewatch status.\n\nAlso: 16 km run is up 60%.\n\nNext: Trim it to 33 km or less, easy runs first. Nothing was changed.","severity":"high","topics":["long_run_jump","session_spike","volume_jump"]},"event_id":"plan-2026-02-23@local.stridewatch","replaced_text":null}');
CREATE TABLE mark (
	name VARCHAR NOT NULL, 
	at FLOAT NOT NULL, 
	PRIMARY KEY (name)
);
CREATE TABLE member (
	athlete_id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	key_hash VARCHAR NOT NULL, 
	due_at FLOAT NOT NULL, 
	failures INTEGER NOT NULL, 
	trouble VARCHAR, 
	body VARCHAR NOT NULL, 
	PRIMARY KEY (athlete_id), 
	FOREIGN KEY(athlete_id) REFERENCES athlete (id) ON DELETE CASCADE
);
CREATE TABLE memo (
	athlete_id VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	day DATE NOT NULL, 
	is_lasting BOOLEAN NOT NULL, 
	body VARCHAR NOT NULL, 
	PRIMARY KEY (athlete_id, id), 
	FOREIGN KEY(athlete_id) REFERENCES athlete (id) ON DELETE CASCADE
);
INSERT INTO "memo" VALUES('local','92307ca7',1,'2026-02-16',1,'{"id":"92307ca7","topic":"preference","day":"2026-02-16","text":"mornings","source":"tell","recorded_at":"2026-02-16T09:00:00Z","subject":"","supersedes":[],"complaint":null,"until":null,"severity":null,"codes":[],"state":"","confirmation":"","forgotten":false,"attempt":null}');
CREATE TABLE note (
	athlete_id VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	day DATE NOT NULL, 
	body VARCHAR NOT NULL, 
	PRIMARY KEY (athlete_id, "key"), 
	FOREIGN KEY(athlete_id) REFERENCES athlete (id) ON DELETE CASCADE
);
INSERT INTO "note" VALUES('local','week:2026-02-16','2026-02-16','{"key":"week:2026-02-16","standing":"live","day":"2026-02-16","event_id":"week-2026-02-16@local.stridewatch","severity":"info","topics":[],"created_on":"2026-02-16","garbled_as":null,"sent":null}');
INSERT INTO "note" VALUES('local','plan:2026-02-23','2026-02-23','{"key":"plan:2026-02-23","standing":"live","day":"2026-02-23","event_id":"plan-2026-02-23@local.stridewatch","severity":"high","topics":["long_run_jump","session_spike","volume_jump"],"created_on":"2026-02-16","garbled_as":null,"sent":null}');
CREATE TABLE override (
	athlete_id VARCHAR NOT NULL, 
	one VARCHAR NOT NULL, 
	other VARCHAR NOT NULL, 
	same_session BOOLEAN NOT NULL, 
	PRIMARY KEY (athlete_id, one, other), 
	FOREIGN KEY(athlete_id) REFERENCES athlete (id) ON DELETE CASCADE
);
CREATE TABLE proposal (
	athlete_id VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	day DATE NOT NULL, 
	is_open BOOLEAN NOT NULL, 
	body VARCHAR NOT NULL, 
	PRIMARY KEY (athlete_id, id), 
	FOREIGN KEY(athlete_id) REFERENCES athlete (id) ON DELETE CASCADE
);
CREATE TABLE recording (
	athlete_id VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	provider VARCHAR NOT NULL, 
	day DATE NOT NULL, 
	is_notable BOOLEAN NOT NULL, 
	cached_on DATE, 
	body VARCHAR NOT NULL, 
	PRIMARY KEY (athlete_id, id), 
	FOREIGN KEY(athlete_id) REFERENCES athlete (id) ON DELETE CASCADE
);
INSERT INTO "recording" VALUES('local','export:20260113','export','2026-01-13',0,NULL,'{"provider":"export","id":"20260113","start_local":"2026-01-13T07:00:00","start_at":"2026-01-13T07:00:00Z","sport":"Run","name":"Run","distance_m":10000.0,"moving_s":3300.0,"elapsed_s":3300.0,"climb_m":null,"load":null,"origin":"","strava_id":"20260113","paired_event_id":null,"is_race":false,"typed_in":false,"time_hidden":false,"unread":null,"description":""}');
INSERT INTO "recording" VALUES('local','export:20260115','export','2026-01-15',0,NULL,'{"provider":"export","id":"20260115","start_local":"2026-01-15T07:00:00","start_at":"2026-01-15T07:00:00Z","sport":"Run","name":"Run","distance_m":10000.0,"moving_s":3300.0,"elapsed_s":3300.0,"climb_m":null,"load":null,"origin":"","strava_id":"20260115","paired_event_id":null,"is_race":false,"typed_in":false,"time_hidden":false,"unread":null,"description":""}');
INSERT INTO "recording" VALUES('local','export:20260118','export','2026-01-18',0,NULL,'{"provider":"export","id":"20260118","start_local":"2026-01-18T07:00:00","start_at":"2026-01-18T07:00:00Z","sport":"Run","name":"Run","distance_m":10000.0,"moving_s":3300.0,"elapsed_s":3300.0,"climb_m":null,"load":null,"origin":"","strava_id":"20260118","paired_event_id":null,"is_race":false,"typed_in":false,"time_hidden":false,"unread":null,"description":""}');
INSERT INTO "recording" VALUES('local','export:20260120','export','2026-01-20',0,NULL,'{"provider":"export","id":"20260120","start_local":"2026-01-20T07:00:00","start_at":"2026-01-20T07:00:00Z","sport":"Run","name":"Run","distance_m":10000.0,"moving_s":3300.0,"elapsed_s":3300.0,"climb_m":null,"load":null,"origin":"","strava_id":"20260120","paired_event_id":null,"is_race":false,"typed_in":false,"time_hidden":false,"unread":null,"description":""}');
INSERT INTO "recording" VALUES('local','export:20260122','export','2026-01-22',0,NULL,'{"provider":"export","id":"20260122","start_local":"2026-01-22T07:00:00","start_at":"2026-01-22T07:00:00Z","sport":"Run","name":"Run","distance_m":10000.0,"moving_s":3300.0,"elapsed_s":3300.0,"climb_m":null,"load":null,"origin":"","strava_id":"20260122","paired_event_id":null,"is_race":false,"typed_in":false,"time_hidden":false,"unread":null,"description":""}');
INSERT INTO "recording" VALUES('local','export:20260125','export','2026-01-25',0,NULL,'{"provider":"export","id":"20260125","start_local":"2026-01-25T07:00:00","start_at":"2026-01-25T07:00:00Z","sport":"Run","name":"Run","distance_m":10000.0,"moving_s":3300.0,"elapsed_s":3300.0,"climb_m":null,"load":null,"origin":"","strava_id":"20260125","paired_event_id":null,"is_race":false,"typed_in":false,"time_hidden":false,"unread":null,"description":""}');
INSERT INTO "recording" VALUES('local','export:20260127','export','2026-01-27',0,NULL,'{"provider":"export","id":"20260127","start_local":"2026-01-27T07:00:00","start_at":"2026-01-27T07:00:00Z","sport":"Run","name":"Run","distance_m":10000.0,"moving_s":3300.0,"elapsed_s":3300.0,"climb_m":null,"load":null,"origin":"","strava_id":"20260127","paired_event_id":null,"is_race":false,"typed_in":false,"time_hidden":false,"unread":null,"description":""}');
INSERT INTO "recording" VALUES('local','export:20260129','export','2026-01-29',0,NULL,'{"provider":"export","id":"20260129","start_local":"2026-01-29T07:00:00","start_at":"2026-01-29T07:00:00Z","sport":"Run","name":"Run","distance_m":10000.0,"moving_s":3300.0,"elapsed_s":3300.0,"climb_m":null,"load":null,"origin":"","strava_id":"20260129","paired_event_id":null,"is_race":false,"typed_in":false,"time_hidden":false,"unread":null,"description":""}');
INSERT INTO "recording" VALUES('local','export:20260201','export','2026-02-01',0,NULL,'{"provider":"export","id":"20260201","start_local":"2026-02-01T07:00:00","start_at":"2026-02-01T07:00:00Z","sport":"Run","name":"Run","distance_m":10000.0,"moving_s":3300.0,"elapsed_s":3300.0,"climb_m":null,"load":null,"origin":"","strava_id":"20260201","paired_event_id":null,"is_race":false,"typed_in":false,"time_hidden":false,"unread":null,"description":""}');
INSERT INTO "recording" VALUES('local','export:20260203','export','2026-02-03',0,NULL,'{"provider":"export","id":"20260203","start_local":"2026-02-03T07:00:00","start_at":"2026-02-03T07:00:00Z","sport":"Run","name":"Run","distance_m":10000.0,"moving_s":3300.0,"elapsed_s":3300.0,"climb_m":null,"load":null,"origin":"","strava_id":"20260203","paired_event_id":null,"is_race":false,"typed_in":false,"time_hidden":false,"unread":null,"description":""}');
INSERT INTO "recording" VALUES('local','export:20260205','export','2026-02-05',0,NULL,'{"provider":"export","id":"20260205","start_local":"2026-02-05T07:00:00","start_at":"2026-02-05T07:00:00Z","sport":"Run","name":"Run","distance_m":10000.0,"moving_s":3300.0,"elapsed_s":3300.0,"climb_m":null,"load":null,"origin":"","strava_id":"20260205","paired_event_id":null,"is_race":false,"typed_in":false,"time_hidden":false,"unread":null,"description":""}');
INSERT INTO "recording" VALUES('local','export:20260208','export','2026-02-08',0,NULL,'{"provider":"export","id":"20260208","start_local":"2026-02-08T07:00:00","start_at":"2026-02-08T07:00:00Z","sport":"Run","name":"Run","distance_m":10000.0,"moving_s":3300.0,"elapsed_s":3300.0,"climb_m":null,"load":null,"origin":"","strava_id":"20260208","paired_event_id":null,"is_race":false,"typed_in":false,"time_hidden":false,"unread":null,"description":""}');
INSERT INTO "recording" VALUES('local','export:20260210','export','2026-02-10',0,NULL,'{"provider":"export","id":"20260210","start_local":"2026-02-10T07:00:00","start_at":"2026-02-10T07:00:00Z","sport":"Run","name":"Run","distance_m":10000.0,"moving_s":3300.0,"elapsed_s":3300.0,"climb_m":null,"load":null,"origin":"","strava_id":"20260210","paired_event_id":null,"is_race":false,"typed_in":false,"time_hidden":false,"unread":null,"description":""}');
INSERT INTO "recording" VALUES('local','export:20260212','export','2026-02-12',0,NULL,'{"provider":"export","id":"20260212","start_local":"2026-02-12T07:00:00","start_at":"2026-02-12T07:00:00Z","sport":"Run","name":"Run","distance_m":10000.0,"moving_s":3300.0,"elapsed_s":3300.0,"climb_m":null,"load":null,"origin":"","strava_id":"20260212","paired_event_id":null,"is_race":false,"typed_in":false,"time_hidden":false,"unread":null,"description":""}');
INSERT INTO "recording" VALUES('local','export:20260215','export','2026-02-15',0,NULL,'{"provider":"export","id":"20260215","start_local":"2026-02-15T07:00:00","start_at":"2026-02-15T07:00:00Z","sport":"Run","name":"Run","distance_m":10000.0,"moving_s":3300.0,"elapsed_s":3300.0,"climb_m":null,"load":null,"origin":"","strava_id":"20260215","paired_event_id":null,"is_race":false,"typed_in":false,"time_hidden":false,"unread":null,"description":""}');
CREATE TABLE state (
	athlete_id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	body VARCHAR NOT NULL, 
	PRIMARY KEY (athlete_id, name), 
	FOREIGN KEY(athlete_id) REFERENCES athlete (id) ON DELETE CASCADE
);
INSERT INTO "state" VALUES('local','source:activities','{"feed":"activities","covered":{"first":"2026-01-13","last":"2026-02-16"},"read_at":"2026-02-16T09:00:00Z","history_read_on":null,"problem":null,"not_before":null,"bad_rows":[],"undated_rows":0,"down_since":null}');
INSERT INTO "state" VALUES('local','watched','{"seen":{"{home}/watched/activities.csv":[892,1771232400000000000,[]]}}');
INSERT INTO "state" VALUES('local','source:calendar','{"feed":"calendar","covered":{"first":"2025-02-15","last":"2026-02-16"},"read_at":"2026-02-16T09:00:00Z","history_read_on":"2026-02-16","problem":null,"not_before":null,"bad_rows":[],"undated_rows":0,"down_since":null}');
INSERT INTO "state" VALUES('local','source:folder','{"feed":"folder","covered":{"first":"2025-02-15","last":"2026-02-16"},"read_at":"2026-02-16T09:00:00Z","history_read_on":"2026-02-16","problem":null,"not_before":null,"bad_rows":[],"undated_rows":0,"down_since":null}');
INSERT INTO "state" VALUES('local','source:wellness','{"feed":"wellness","covered":null,"read_at":null,"history_read_on":null,"problem":null,"not_before":null,"bad_rows":[],"undated_rows":0,"down_since":null}');
INSERT INTO "state" VALUES('local','checkpoint','{"athlete":"local","saved_at":"2026-02-16T09:00:00Z","today":"2026-02-16","units":"km","level":"intermediate","goal":null,"baseline":{"first_day":"2026-01-05","last_day":"2026-02-15","weeks":[{"start":"2026-01-05","runs":null,"distance_m":null,"moving_s":null,"climb_m":null,"load":null,"unread":0,"unscored":0,"unread_days":7,"at_least":true},{"start":"2026-01-12","runs":3.0,"distance_m":30000.0,"moving_s":9900.0,"climb_m":null,"load":null,"unread":0,"unscored":3,"unread_days":1,"at_least":true},{"start":"2026-01-19","runs":3.0,"distance_m":30000.0,"moving_s":9900.0,"climb_m":null,"load":null,"unread":0,"unscored":3,"unread_days":0,"at_least":false},{"start":"2026-01-26","runs":3.0,"distance_m":30000.0,"moving_s":9900.0,"climb_m":null,"load":null,"unread":0,"unscored":3,"unread_days":0,"at_least":false},{"start":"2026-02-02","runs":3.0,"distance_m":30000.0,"moving_s":9900.0,"climb_m":null,"load":null,"unread":0,"unscored":3,"unread_days":0,"at_least":false},{"start":"2026-02-09","runs":3.0,"distance_m":30000.0,"moving_s":9900.0,"climb_m":null,"load":null,"unread":0,"unscored":3,"unread_days":0,"at_least":false}],"four_week_mean":{"start":"2026-01-19","runs":3.0,"distance_m":30000.0,"moving_s":9900.0,"climb_m":null,"load":null,"unread":0,"unscored":12,"unread_days":0,"at_least":false},"window":{"start":"2026-01-05","runs":15.0,"distance_m":150000.0,"moving_s":49500.0,"climb_m":null,"load":null,"unread":0,"unscored":15,"unread_days":8,"at_least":true},"longest_run_m":10000.0,"fitness":null,"shape":{"acute_chronic":null,"monotony":null}},"health":{"level":"unknown","concerns":[],"since":null},"findings":[{"finding":{"code":"volume_jump","severity":"high","subject":"plan:2026-02-23","day":"2026-02-23","last_day":"2026-03-01","headline":"48 km is up 60%","detail":"The week of 23 Feb has 48 km, 60% above the best of the 3 weeks before (30, 30, 30 km); the limit is 12%.","advice":"Trim it to 33 km or less, easy runs first.","conditional":false},"opened_at":"2026-02-16T09:00:00Z","worsened_at":null,"cleared_at":null,"lapsed_at":null},{"finding":{"code":"long_run_jump","severity":"warn","subject":"plan:2026-02-23","day":"2026-02-23","last_day":"2026-03-01","headline":"long run jumps to 16 km","detail":"In the week of 23 Feb the long run is 16 km, against a best of 10 km before it; the limit is 13 km. This holds only if you ran nothing more on the days that could not be read; see stridewatch status.","advice":"Cap it at 13 km and spread the gain over later weeks.","conditional":true},"opened_at":"2026-02-16T09:00:00Z","worsened_at":null,"cleared_at":null,"lapsed_at":null},{"finding":{"code":"session_spike","severity":"warn","subject":"plan:2026-02-23","day":"2026-02-24","last_day":"2026-02-24","headline":"16 km run is up 60%","detail":"Tue 24 Feb has a run of 16 km, 60% beyond the longest run or workout of the 30 days before (10 km).","advice":"Keep it near 11 km.","conditional":false},"opened_at":"2026-02-16T09:00:00Z","worsened_at":null,"cleared_at":null,"lapsed_at":null}],"questions":[],"decisions":[],"sources":[{"feed":"calendar","covered":{"first":"2025-02-15","last":"2026-02-16"},"read_at":"2026-02-16T09:00:00Z","history_read_on":"2026-02-16","problem":null,"not_before":null,"bad_rows":[],"undated_rows":0,"down_since":null},{"feed":"folder","covered":{"first":"2025-02-15","last":"2026-02-16"},"read_at":"2026-02-16T09:00:00Z","history_read_on":"2026-02-16","problem":null,"not_before":null,"bad_rows":[],"undated_rows":0,"down_since":null},{"feed":"activities","covered":{"first":"2026-01-13","last":"2026-02-16"},"read_at":"2026-02-16T09:00:00Z","history_read_on":null,"problem":null,"not_before":null,"bad_rows":[],"undated_rows":0,"down_since":null},{"feed":"wellness","covered":null,"read_at":null,"history_read_on":null,"problem":null,"not_before":null,"bad_rows":[],"undated_rows":0,"down_since":null}],"problems":[],"next_action":"Look at the week of 23 Feb. Trim it to 33 km or less, easy runs first.","planned_runs":6,"has_garmin_data":false,"proposals":[],"memory":[],"goal_question":null,"health_rose_at":null}');
INSERT INTO "state" VALUES('local','page token','sealed:gAAAAABrMxg1Q5VR89T7Wd78lL7TkJGiayh8ZVQpK8pyYYdcWgzBV6lxIkfvJV1GFuKYJ1OPT2A-xmprl4JkI_j_ko4vMhZQNEDT416fc0E73reYkcLeCeULqSWhDIsXtJngRXtgr1qu');
CREATE TABLE wellness (
	athlete_id VARCHAR NOT NULL, 
	day DATE NOT NULL, 
	body VARCHAR NOT NULL, 
	PRIMARY KEY (athlete_id, day), 
	FOREIGN KEY(athlete_id) REFERENCES athlete (id) ON DELETE CASCADE
);
CREATE INDEX ix_athlete_strava_owner ON athlete (strava_owner);
CREATE INDEX ix_athlete_cycle_requested ON athlete (cycle_requested);
CREATE INDEX ix_member_due_at ON member (due_at);
CREATE INDEX ix_member_key_hash ON member (key_hash);
CREATE INDEX recording_by_day ON recording (athlete_id, day);
CREATE INDEX recording_by_cache_age ON recording (athlete_id, cached_on);
CREATE INDEX event_by_last_day ON event (athlete_id, last_day);
CREATE INDEX journal_unfinished ON journal (athlete_id, unfinished);
COMMIT;
